#pragma once

#include <filesystem>
#include <string>

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// Where the models that the user trains or imports are kept.
[[nodiscard]] std::filesystem::path user_models_folder();

/// Lists the shipped models and the user's with their cards, and imports, uses or removes one.
void manage_models(Workspace& workspace, QWidget* parent);

/// Makes the model the toolbar's.
void use_model(Workspace& workspace, const std::string& method, const std::filesystem::path& file);

}  // namespace hiclens::ui
