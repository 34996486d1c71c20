find_package(Qt6 REQUIRED COMPONENTS Test)

# Optimising the tests' own code would take longer than running it.
set(REINS_FOLDER_OPTIMISATION -O0)

reins_module(fuzz/properties USES archive)
if(REINS_FUZZ)
    add_subdirectory(fuzz)
    return()
endif()

reins_module(support USES config engine LINKS Qt6::Gui Qt6::Test)

# One program for each folder, and one CTest test for each class in a file named *Test.cpp.
function(reins_test_suite folder)
    set(target reins_${folder}_tests)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" data/*)
    add_executable(${target} ${sources})
    qt_add_resources(${target} ${folder}_data PREFIX / FILES ${data})
    target_link_libraries(${target} PRIVATE reins_support ${ARGN})
    # Without this, moc overlooks a file that is added to an existing build.
    set_target_properties(${target} PROPERTIES AUTOGEN_TARGET_DEPENDS "${sources}")
    reins_tune(${target})

    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(class "${source}" NAME_WE)
        set(launcher)
        # Some agents report to their makers, so these tests get a network with only loopback.
        if(class MATCHES "^OtherAgents")
            set(launcher bwrap --dev-bind / / --unshare-net --cap-add ALL)
        endif()
        add_test(NAME ${folder}/${class} COMMAND ${launcher} $<TARGET_FILE:${target}> ${class})
        set_tests_properties(${folder}/${class} PROPERTIES TIMEOUT 600)
    endforeach()
endfunction()

reins_test_suite(unit reins_cli reins_properties)
reins_test_suite(e2e reins_trial)
add_dependencies(reins_e2e_tests reins-cli)
reins_test_suite(gui reins_ui_window)
add_dependencies(reins_gui_tests reins-cli)

# Under the sanitizers these take minutes, and other tests pass through the same code. Run them by name.
if(REINS_SANITIZE OR CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    set_tests_properties(unit/BillingTest unit/CodeStrategyTest unit/LongRunTest unit/MetaTest unit/RepliesTest
                         PROPERTIES DISABLED ON)
    set_tests_properties(e2e/KillTest PROPERTIES ENVIRONMENT REINS_KILLS=18)
endif()

add_executable(reins_bench_parallel bench/Parallel.cpp)
target_link_libraries(reins_bench_parallel PRIVATE reins_support)
reins_tune(reins_bench_parallel)

add_executable(reins_bench_snapshot bench/Snapshot.cpp)
target_link_libraries(reins_bench_snapshot PRIVATE reins_support)
reins_tune(reins_bench_snapshot)

add_executable(reins_bench_shell bench/Shell.cpp)
target_link_libraries(reins_bench_shell PRIVATE reins_sandbox)
reins_tune(reins_bench_shell)

add_executable(reins_bench_bare_steps bench/BareSteps.cpp)
target_link_libraries(reins_bench_bare_steps PRIVATE reins_llm reins_workspace)
reins_tune(reins_bench_bare_steps)

add_executable(reins_bench_bare_window bench/BareWindow.cpp)
target_link_libraries(reins_bench_bare_window PRIVATE Qt6::Widgets ${QScintilla_LIBRARY})

add_executable(reins_bench_window bench/Window.cpp bench/WindowBench.cpp bench/WindowFiles.cpp
               bench/WindowLaunch.cpp bench/WindowRuns.cpp)
target_link_libraries(reins_bench_window PRIVATE reins_support reins_ui_window)
add_dependencies(reins_bench_window reins reins_bench_bare_window)
target_compile_options(reins_bench_window PRIVATE -O0)
