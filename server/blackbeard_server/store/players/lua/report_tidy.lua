-- A note holds a name, so it must not wait for the next report to expire.
drop_expired(200)
