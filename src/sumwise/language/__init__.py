"""What words mean in Chinese and English, whatever the data: periods, numbers and a vocabulary."""
