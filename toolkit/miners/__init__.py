"""From encoded baskets to frequent itemsets. `contract` says what a miner is, and `driver` runs one."""
