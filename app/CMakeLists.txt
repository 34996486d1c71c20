find_package(Qt6 REQUIRED COMPONENTS NetworkAuth)
find_package(Qt6Keychain REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_library(LibCsv csv REQUIRED)
pkg_check_modules(LibGit2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(Gumbo REQUIRED IMPORTED_TARGET gumbo)
pkg_check_modules(Sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(MicroHttpd REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(LibCrypto REQUIRED IMPORTED_TARGET libcrypto)
pkg_check_modules(Poppler REQUIRED IMPORTED_TARGET poppler-qt6)

# Values and interfaces.
reins_module(util LINKS Qt6::Core Qt6::Concurrent QCoro6::Coro nlohmann_json::nlohmann_json reins_resources
             PRIVATE_LINKS PkgConfig::LibCrypto)
reins_module(secrets USES util)
reins_module(chat USES util)
reins_module(prompts USES util)
reins_module(options USES chat prompts)
reins_module(agent USES options)
reins_module(events USES agent)
reins_module(projection USES events)

# What reaches the world.
reins_module(http USES util LINKS Qt6::Network)
reins_module(llm USES chat http PRIVATE_LINKS reins_ranks)
reins_module(journal USES projection PRIVATE_LINKS PkgConfig::Sqlite PkgConfig::Zstd)
reins_module(workspace USES events secrets PRIVATE_LINKS PkgConfig::LibGit2)
reins_module(web USES http workspace LINKS PkgConfig::Gumbo)
reins_module(sandbox USES web PRIVATE_LINKS PkgConfig::LibGit2)
reins_module(local FOR_SIZE USES http workspace)
reins_module(mcp FOR_SIZE USES llm web workspace)
reins_module(recorder USES llm sandbox PRIVATE_LINKS PkgConfig::MicroHttpd)
reins_module(speech FOR_SIZE USES events)

# Agents, and what is done with their runs.
reins_module(commands USES llm mcp sandbox PRIVATE_LINKS Qt6::NetworkAuth)
reins_module(strategies USES events)
reins_module(config FOR_SIZE USES commands strategies LINKS Qt6Keychain::Qt6Keychain yaml-cpp
             PRIVATE_LINKS ${LibCsv})
reins_module(engine USES commands journal llm local recorder strategies)
reins_module(archive FOR_SIZE USES engine)
reins_module(doctor FOR_SIZE USES config engine)
reins_module(trial FOR_SIZE USES config engine)
reins_module(session FOR_SIZE USES config engine)
reins_module(cli FOR_SIZE USES archive config doctor engine speech trial)

add_executable(reins-cli cli/main.cpp)
target_link_libraries(reins-cli PRIVATE reins_cli)

# The programs look for the next three in ../libexec/reins, in the build tree and when installed.
add_executable(reins-reader reader/main.cpp reader/PictureScaling.cpp)
set_target_properties(reins-reader PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/reins")
target_link_libraries(reins-reader PRIVATE reins_web PkgConfig::Poppler Qt6::Gui)
add_dependencies(reins_commands reins-reader)

add_executable(reins-disarm disarm/main.cpp)
set_target_properties(reins-disarm PROPERTIES AUTOMOC OFF
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/reins")
target_link_libraries(reins-disarm PRIVATE reins_workspace)
add_dependencies(reins_sandbox reins-disarm)

# It is the first process of every sandbox, so it does without Qt, and without sanitizers, to start quickly.
add_executable(reins-sandbox sandbox-init/main.cpp)
set_target_properties(reins-sandbox PROPERTIES AUTOMOC OFF
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/reins")
target_include_directories(reins-sandbox PRIVATE .)
target_compile_options(reins-sandbox PRIVATE -fno-sanitize=all)
target_link_options(reins-sandbox PRIVATE -fno-sanitize=all)
add_dependencies(reins_sandbox reins-sandbox)

add_subdirectory(speech-plugin)
