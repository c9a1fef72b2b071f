add_executable(app_bench main.cpp files.cpp history.cpp painting.cpp window.cpp)
set_target_properties(app_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/..)
target_link_libraries(app_bench PRIVATE carom_window carom_resources Qt6::Test)
