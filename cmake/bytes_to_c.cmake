# cmake -DINPUT=FILE -P bytes_to_c.cmake: writes FILE.inc, to be included in an array's initialiser.
file(READ "${INPUT}" bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE "${INPUT}.inc" "${bytes}\n")
