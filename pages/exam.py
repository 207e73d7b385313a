import streamlit as st

st.title("exam")
