SELECT *, {{ value }} AS {{ column }} FROM {{ origin }}
