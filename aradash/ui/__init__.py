"""The dashboard's state, and the Streamlit parts that the pages share."""
