# LibTorch's own CMake package asks for a CUDA toolkit whenever the library was built for CUDA.
# We compile no CUDA code, so its headers and three libraries are all that is needed.
find_path(TORCH_INCLUDE_DIR ATen/Functions.h REQUIRED)
add_library(LibTorch INTERFACE)
target_include_directories(LibTorch SYSTEM INTERFACE "${TORCH_INCLUDE_DIR}")
target_compile_definitions(LibTorch INTERFACE GLOG_USE_GLOG_EXPORT)
foreach(name torch torch_cpu c10)
  find_library(TORCH_LIBRARY_${name} ${name} REQUIRED)
  target_link_libraries(LibTorch INTERFACE "${TORCH_LIBRARY_${name}}")
endforeach()
if(LINUX)
  # No symbol of libtorch is used, but loading it is what registers the CUDA kernels.
  target_link_options(LibTorch INTERFACE LINKER:--no-as-needed)
endif()
