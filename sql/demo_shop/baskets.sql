CREATE TABLE baskets AS
{{ sales }};

COMMENT ON TABLE baskets IS 'Synthetic sales, made by toolkit demo.';
