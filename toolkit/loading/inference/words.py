"""Words that files use for marks, and names that they give to columns."""

import re

PRESENT = ["1", "true", "t", "yes", "y", "x", "wahr", "vrai"]
ABSENT = ["0", "false", "f", "no", "n", "falsch", "faux"]

ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?t?id|index|unnamed: 0|"
    r"(order|invoice|transaction|trans|txn|basket|receipt|ticket|bill|cart|session|customer|member|user|row)"
    r"[ _.-]?(id|no\.?|nr|num|number|#)?)|.*[a-z](Id|ID)"
)
