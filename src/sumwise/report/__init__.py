"""What is shown of a result: sentences, charts, reports and exports."""
