VALUES
    {{ rows | each("({})") | joined(",\n    ") }}
