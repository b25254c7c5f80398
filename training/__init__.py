"""What builds the arrays that the package ships. Each script takes its data folder as an argument."""
