#pragma once

namespace hiclens::ui {

/// Makes the context that the 3D view needs. Without a driver Qt aborts here, and a bad driver crashes.
[[nodiscard]] bool try_opengl();

/// The option with which the program only calls `try_opengl`.
inline constexpr const char* try_opengl_option = "try-opengl";

/// The answer of `try_opengl` in a process of its own, which is asked once. A worker should be the first to
/// ask.
[[nodiscard]] bool has_usable_opengl();

}  // namespace hiclens::ui
