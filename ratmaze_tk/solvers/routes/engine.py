"""Which twin does the heavy loops."""

ENGINE = "Python"
