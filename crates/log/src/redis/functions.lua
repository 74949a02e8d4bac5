-- Everything that must be atomic in Redis. docs/storage.md lists the keys.

local STREAMS, OWNERS, DUE = 'parlor:streams', 'parlor:owners', 'parlor:due'
local VALUES, KEYS_IN_ORDER = 'parlor:values', 'parlor:keys'
local NODES, LEASES = 'parlor:nodes', 'parlor:leases'
local FEED, STORE_ID = 'parlor:feed', 'parlor:store'

local OK = { 'ok' }

local function records_of(stream) return 'parlor:{' .. stream .. '}:records' end
local function snapshots_of(stream) return 'parlor:{' .. stream .. '}:snapshots' end

-- Leases run on Redis's clock alone, so the nodes' clocks need not agree.
local function now_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function forget(node)
  redis.call('ZREM', LEASES, node)
  redis.call('HDEL', NODES, node)
  -- Nodes of format 1 kept their letters in a stream.
  redis.call('DEL', 'parlor:inbox:' .. node)
end

local function forget_expired()
  for _, node in ipairs(redis.call('ZRANGEBYSCORE', LEASES, '-inf', now_ms())) do forget(node) end
end

local function is_alive(node) return redis.call('HEXISTS', NODES, node) == 1 end

-- A token is "NODE/NUMBER". A tool that is no node has an empty NODE.
local function node_in(token) return string.match(token, '^[^/]*') end

local function living_owner(stream)
  local token = redis.call('HGET', OWNERS, stream)
  return token and is_alive(node_in(token)) and node_in(token)
end

local function set_value(key, is_put, value)
  if is_put then
    if redis.call('HSET', VALUES, key, value) == 1 then redis.call('ZADD', KEYS_IN_ORDER, 0, key) end
  elseif redis.call('HDEL', VALUES, key) == 1 then
    redis.call('ZREM', KEYS_IN_ORDER, key)
  end
end

local function put_snapshot(stream, after, seq, body)
  redis.call('ZREMRANGEBYSCORE', snapshots_of(stream), after + 1, seq)
  redis.call('ZADD', snapshots_of(stream), seq, string.format('%d ', seq) .. body)
end

local function claim(stream, token)
  local node, owner = node_in(token), living_owner(stream)
  if node ~= '' and not is_alive(node) then return { 'fenced' } end
  if owner and owner ~= node then return { 'held' } end
  local head = redis.call('XLEN', records_of(stream))
  if head == 0 and redis.call('ZSCORE', STREAMS, stream) then return { 'lost' } end
  redis.call('HSET', OWNERS, stream, token)
  return { 'ok', head, redis.call('ZSCORE', DUE, stream) }
end

local function release(stream, token)
  if redis.call('HGET', OWNERS, stream) == token then redis.call('HDEL', OWNERS, stream) end
  return OK
end

-- Reads its arguments from `at` on, also when it is refused. It gives its answer, and where the next job begins.
local function append(stream, token, arguments, at, may_write)
  local after, wake_at, snapshot = tonumber(arguments[at]), arguments[at + 1], arguments[at + 2]
  local records = at + 3
  local values = records + 1 + arguments[records]
  local entries = values + 1 + 3 * arguments[values]
  local next_job = entries + 1 + arguments[entries]
  local key = records_of(stream)
  local head = redis.call('XLEN', key)
  local allowed = true
  allowed = head == after and redis.call('HGET', OWNERS, stream) == token and may_write(node_in(token)) -- fence
  if not allowed then return { 'fenced' }, next_job end
  if head == 0 and values > records + 1 then redis.call('ZADD', STREAMS, 0, stream) end
  for body = records + 1, values - 1 do
    head = head + 1
    redis.call('XADD', key, string.format('%d-0', head), 'r', arguments[body])
  end
  for name = values + 1, entries - 1, 3 do set_value(arguments[name], arguments[name + 1] == '1', arguments[name + 2]) end
  for entry = entries + 1, next_job - 1 do redis.call('XADD', FEED, '*', 'entry', arguments[entry]) end
  if snapshot ~= '' then put_snapshot(stream, head - 1, head, snapshot) end
  if wake_at == 'never' then
    redis.call('ZREM', DUE, stream)
  elseif wake_at ~= 'same' then
    redis.call('ZADD', DUE, wake_at, stream)
  end
  return OK, next_job
end

local function delete(stream, token)
  if redis.call('HGET', OWNERS, stream) ~= token then return { 'fenced' } end
  redis.call('UNLINK', records_of(stream), snapshots_of(stream))
  redis.call('ZREM', STREAMS, stream)
  redis.call('ZREM', DUE, stream)
  return release(stream, token)
end

local simple_jobs = { claim = claim, release = release, delete = delete }

-- The first argument is the length to which the feed is trimmed, or 0.
local function write(_, arguments)
  forget_expired()
  local at, answers, alive = 2, {}, { [''] = true }
  local function may_write(node)
    if alive[node] == nil then alive[node] = is_alive(node) end
    return alive[node]
  end
  while arguments[at] do
    local job, stream, token = simple_jobs[arguments[at]], arguments[at + 1], arguments[at + 2]
    if job then
      answers[#answers + 1], at = job(stream, token), at + 3
    else
      answers[#answers + 1], at = append(stream, token, arguments, at + 3, may_write)
    end
  end
  if arguments[1] ~= '0' then redis.call('XTRIM', FEED, 'MAXLEN', '~', arguments[1]) end
  return answers
end

local function edit(_, arguments)
  for at = 1, #arguments, 3 do
    if arguments[at] == 'create' and redis.call('HEXISTS', VALUES, arguments[at + 1]) == 1 then return 0 end
    if arguments[at] == 'expect' and redis.call('HGET', VALUES, arguments[at + 1]) ~= arguments[at + 2] then return 0 end
  end
  for at = 1, #arguments, 3 do
    set_value(arguments[at + 1], arguments[at] ~= 'delete', arguments[at + 2])
  end
  return 1
end

local function with_values(keys)
  local entries = {}
  for index, key in ipairs(keys) do entries[index] = { key, redis.call('HGET', VALUES, key) } end
  return entries
end

local function last(_, arguments)
  local prefix, limit = arguments[1], arguments[2]
  return with_values(redis.call('ZREVRANGEBYLEX', KEYS_IN_ORDER, '(' .. prefix .. '\255', '[' .. prefix, 'LIMIT', 0, limit))
end

local function values(_, arguments)
  return with_values(redis.call('ZRANGEBYLEX', KEYS_IN_ORDER, '(' .. arguments[1], '+', 'LIMIT', 0, arguments[2]))
end

local function living() return redis.call('ZCOUNT', LEASES, now_ms(), '+inf') end

local function owners(_, streams)
  local found = {}
  for index, stream in ipairs(streams) do found[index] = living_owner(stream) or false end
  return found
end

-- Renews a node's lease and gives the roster, or nothing when the lease is gone.
-- It gives 0 when this is not the store that the node started on.
local function beat(_, arguments)
  local store_id, node, lease_ms, description, is_new = unpack(arguments)
  if (redis.call('GET', STORE_ID) or '') ~= store_id then return 0 end
  forget_expired()
  if is_new == '0' and not is_alive(node) then return false end
  redis.call('ZADD', LEASES, now_ms() + lease_ms, node)
  if redis.call('HGET', NODES, node) ~= description then redis.call('HSET', NODES, node, description) end
  return redis.call('HGETALL', NODES)
end

local function leave(_, arguments)
  forget(arguments[1])
  return 1
end

local function snapshot(_, arguments)
  local stream, after, seq, body = unpack(arguments)
  if redis.call('EXISTS', records_of(stream)) == 1 then put_snapshot(stream, tonumber(after), tonumber(seq), body) end
  return 1
end

local function register(name, callback, flag)
  redis.register_function { function_name = 'LIBRARY_' .. name, callback = callback, flags = { flag } }
end

register('write', write)
register('edit', edit)
register('snapshot', snapshot)
-- The same two, for calls that add no data. They must work when Redis is full, to make room.
register('tidy', write, 'allow-oom')
register('erase', edit, 'allow-oom')
register('last', last, 'no-writes')
register('values', values, 'no-writes')
register('living', living, 'no-writes')
register('owners', owners, 'no-writes')
-- Nodes must also stay in touch when Redis is full. What these add is bounded.
register('beat', beat, 'allow-oom')
register('leave', leave, 'allow-oom')
