# Only httplib's header is used. Its CMake target would add TLS and zstd, which the server has no use for.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(argmine_server STATIC ${sources})
target_include_directories(argmine_server PUBLIC ..)
target_link_libraries(argmine_server PRIVATE argmine)
target_compile_options(argmine_server PRIVATE -Og)
set_target_properties(argmine_server PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
argmine_embed(argmine_server page_files web/index.html web/app.css web/app.js web/icon.svg openapi.json)
set(examples review.txt rebuttal.txt essay.txt class.csv forum.json draft/review-1.txt draft/review-2.txt draft/draft.txt
    letter.txt letter-reviews/reviewer-1.txt letter-reviews/reviewer-2.txt)
list(TRANSFORM examples PREPEND "${PROJECT_SOURCE_DIR}/examples/")
argmine_embed(argmine_server examples ${examples})
