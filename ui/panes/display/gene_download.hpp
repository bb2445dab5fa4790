#pragma once

class QPushButton;
class QWidget;

namespace hiclens::ui {

struct Workspace;

/// A button that fetches the genes and bands of the assembly in view from UCSC into the user's cache. Nothing
/// else in HiCLens uses the network. HICLENS_UCSC_MIRROR names another server.
[[nodiscard]] QPushButton* make_download_button(Workspace& workspace, QWidget* parent);

}  // namespace hiclens::ui
