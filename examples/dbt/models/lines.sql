-- A row is an item that was sold.
SELECT InvoiceNo AS tid, Description AS item FROM {{ ref('orders') }} WHERE Quantity > 0
