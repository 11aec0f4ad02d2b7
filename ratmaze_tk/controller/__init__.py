"""What the program does in answer to keys, clicks and time. It knows no widget."""
