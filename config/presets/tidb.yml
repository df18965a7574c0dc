# TiDB, TiKV and PD: the imperative, usually with no full stop.
always_ask: true
dialect:
  none: None
style:
  tense: imperative
  final_period: free
  terms: {TiDB: plain, TiKV: plain, TiFlash: plain, TiCDC: plain, MySQL: plain}
rules:
  maybe-action-required: off
