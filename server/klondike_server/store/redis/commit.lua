#!lua
-- One commit. ARGV[1] has a letter for each key (see ops.py), then come data for each key, and then,
-- unless all are 0, a number for each.
-- An error would keep earlier writes, so every expectation is checked first. The shebang makes
-- Redis refuse the whole script when it is full or read-only.
local kinds, count = ARGV[1], #KEYS
for i = 1, count do
  local kind = kinds:sub(i, i)
  if kind == '=' then
    if (redis.call('GET', KEYS[i]) or '') ~= ARGV[1 + i] then return 0 end
  elseif kind == '~' then
    local score = redis.call('ZSCORE', KEYS[i], ARGV[1 + i])
    if not score or tonumber(score) ~= tonumber(ARGV[1 + count + i] or '0') then return 0 end
  end
end
-- A user may lack the right to a channel, so news goes before any write. Nobody hears it until the end.
if kinds:find('N', 1, true) then
  for i = 1, count do
    if kinds:sub(i, i) == 'N' then redis.call('SPUBLISH', KEYS[i], ARGV[1 + i]) end
  end
end
for i = 1, count do
  local kind, key, data, number = kinds:sub(i, i), KEYS[i], ARGV[1 + i], ARGV[1 + count + i] or '0'
  if kind == 'A' then redis.call('RPUSH', key, data)
  elseif kind == 'P' and number == '0' then redis.call('SET', key, data)
  elseif kind == 'P' then redis.call('SET', key, data, 'PX', number)
  elseif kind == 'R' then redis.call('ZADD', key, number, data)
  elseif kind == 'U' then redis.call('ZREM', key, data)
  elseif kind == 'D' then redis.call('UNLINK', key)
  elseif kind == 'M' then redis.call('SET', key, data, 'KEEPTTL')
  elseif kind == 'T' then redis.call('LTRIM', key, '-' .. number, -1)
  elseif kind == 'X' and number == '0' then redis.call('PERSIST', key)
  elseif kind == 'X' then redis.call('PEXPIRE', key, number)
  end
end
return 1
