# Writes the translatable strings of the built-in chapters and exercises to a C++ file, as input for lupdate.
# Usage: cmake -DOUTPUT=<file> -P extract_course_strings.cmake

# Appends the translatable strings of the object or array `json` to OUTPUT, recursively. An object member is
# translatable according to its key; an array element inherits `is_translatable`.
function(extract_strings json is_translatable)
  string(JSON item_count LENGTH "${json}")
  string(JSON container_type TYPE "${json}")
  foreach(index RANGE ${item_count})
    if(index EQUAL item_count)
      break()
    endif()
    set(key ${index})
    if(container_type STREQUAL "OBJECT")
      string(JSON key MEMBER "${json}" ${index})
      string(REGEX MATCH "^(title|headline|text|try|answers|label|name|task|hints)$" is_translatable "${key}")
    endif()
    string(JSON value_type TYPE "${json}" ${key})
    string(JSON value GET "${json}" ${key})
    if(value_type MATCHES "OBJECT|ARRAY")
      extract_strings("${value}" "${is_translatable}")
    elseif(is_translatable AND value_type STREQUAL "STRING")
      file(APPEND ${OUTPUT} "QT_TRANSLATE_NOOP(\"Course\", R\"text(${value})text\");\n")
    endif()
  endforeach()
endfunction()

file(WRITE ${OUTPUT} "")
file(GLOB_RECURSE json_paths ${CMAKE_CURRENT_LIST_DIR}/../*.carom ${CMAKE_CURRENT_LIST_DIR}/../*.json)
foreach(json_path IN LISTS json_paths)
  file(READ ${json_path} json)
  extract_strings("${json}" "")
endforeach()
