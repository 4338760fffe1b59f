{# now() is when the transaction began. A new UUID holds the time on the clock. #}
greatest(epoch_ms(uuid_extract_timestamp(uuidv7())) - epoch_ms(now()), 0) / 1000.0
