"""What is shown, decided once. The screens, the reports and the terminal only draw it."""
