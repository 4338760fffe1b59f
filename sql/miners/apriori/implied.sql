SELECT count(*) FROM {{ level }} WHERE implied
