import streamlit as st

st.title("handouts")
