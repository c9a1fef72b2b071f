pkg_check_modules(JavaScriptCore REQUIRED IMPORTED_TARGET javascriptcoregtk-4.1)
pkg_check_modules(Seccomp REQUIRED IMPORTED_TARGET libseccomp)

# ThreadSanitizer defers the signals that the engine relies on, and slows its start-up to near the timeout. The worker's
# own code has one thread.
if(CAROM_SANITIZE STREQUAL "thread")
  add_compile_options(-fno-sanitize=thread)
  add_link_options(-fno-sanitize=thread)
endif()

add_library(carom_sandbox OBJECT sandbox.cpp)
target_include_directories(carom_sandbox PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(carom_sandbox PUBLIC PkgConfig::Seccomp)

add_executable(carom-worker main.cpp channel.cpp engine.cpp fork_server.cpp)
set_target_properties(carom-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CAROM_RUNTIME_DIRECTORY})
target_link_libraries(carom-worker PRIVATE carom_sandbox PkgConfig::JavaScriptCore)
carom_link_cxx_runtime(carom-worker)
add_dependencies(carom-worker carom_runtime)
