import streamlit as st

st.title("students")
