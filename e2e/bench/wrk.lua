-- Sends the requests in a file, where each ends in a NUL, round and round.
local requests, at = {}, 0

function init(args)
  local file = assert(io.open(args[1], "rb"))
  for text in file:read("*a"):gmatch("%Z+") do requests[#requests + 1] = text end
end

function request()
  at = at % #requests + 1
  return requests[at]
end
