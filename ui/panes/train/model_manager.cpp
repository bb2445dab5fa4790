#include "panes/train/model_manager.hpp"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QStandardPaths>

#include <QDir>
#include <QFileInfo>
#include <algorithm>
#include <set>

#include "common/controls.hpp"
#include "common/prompts.hpp"
#include "forms/form_dialog.hpp"
#include "io/cell_names.hpp"
#include "jobs/train/training.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

namespace fs = std::filesystem;

struct ListedModel {
  /// Empty for a shipped one.
  fs::path file;
  QString label;
  /// Empty if it cannot be read; the card then says why.
  std::string method;
  QString card;
};

std::vector<ListedModel> list_models(const Job& job) {
  std::vector<ListedModel> models;
  const auto add = [&](const fs::path& file, const QString& label, bool is_shipped) {
    job.check();
    ListedModel& listed = models.emplace_back(is_shipped ? fs::path() : file, label);
    try {
      const Model model = read_model(file);
      listed.card = to_qt(model_card(model)) +
                    (is_shipped ? "\n\nThe manual's model cards give its training data and scores."
                                : "\n\n" + shown(file));
      listed.method = find_method(model.method).name;
    } catch (const UserError& error) {
      listed.card = to_qt(error.what());
    }
  };
  for (const Method& method : methods()) {
    if (method.trainer) add(shipped_model(method), to_qt(method.label) + " (shipped)", true);
  }
  for (const QFileInfo& file :
       QDir(shown(user_models_folder())).entryInfoList({"*.safetensors"}, QDir::Files, QDir::Name))
    add(to_path(file.filePath()), file.completeBaseName(), false);
  return models;
}

void import_model(const fs::path& file) {
  const Model model = read_model(file);
  std::set<std::string> taken;
  for (const QFileInfo& known : QDir(shown(user_models_folder())).entryInfoList(QDir::Files))
    taken.insert(lower_case(known.completeBaseName().toStdString()));
  QDir().mkpath(shown(user_models_folder()));
  write_model(user_models_folder() / (unused_name(file.stem().string(), taken) + ".safetensors"), model);
}

class ModelManager final : public FormDialog {
 public:
  ModelManager(Workspace& workspace, QWidget* parent)
      : FormDialog(parent, "Models", "Use this model"),
        list_(named(new QListWidget(this), "modelList", {})),
        card_(named(new QPlainTextEdit(this), "modelCard", {})),
        listing_(workspace.workers) {
    setObjectName("modelManager");
    card_->setReadOnly(true);
    card_->setMinimumSize(QSize(30, 20) * fontMetrics().height());
    add_beside(list_);
    add_wide(card_);
    add_button("importModel", "Import…", [this] {
      choose_file(this, "Import a PyTorch checkpoint or a safetensors file", "All files (*)",
                  [this](const QString& file) { refresh([file] { import_model(to_path(file)); }); });
    });
    remove_ = add_button("removeModel", "Delete…", [this] {
      const ListedModel& model = models_[list_->currentRow()];
      ask(this, "Delete “" + model.label + "”? Projects that use it will ask for it.",
          {{"Delete", [this, file = model.file] { refresh([file] { QFile::remove(file); }); }},
           {"Cancel", {}}});
    });
    connect(list_, &QListWidget::currentRowChanged, this, &ModelManager::show_card);
    connect(this, &QDialog::accepted, this, [this, &workspace] {
      use_model(workspace, models_[list_->currentRow()].method, models_[list_->currentRow()].file);
    });
    show_card(-1);
    refresh([] {});
  }

 private:
  /// `first` runs on a worker before the models are listed.
  void refresh(const std::function<void()>& first) {
    listing_.start(
        Priority::view,
        [first](const Job& job) {
          first();
          return list_models(job);
        },
        [this](std::vector<ListedModel> models) {
          list_->clear();
          const auto added = std::ranges::find_if(models, [this](const ListedModel& model) {
            return std::ranges::count(models_, model.label, &ListedModel::label) == 0;
          });
          const int row = added == models.end() ? 0 : static_cast<int>(added - models.begin());
          models_ = std::move(models);
          for (const ListedModel& model : models_) list_->addItem(model.label);
          list_->setCurrentRow(row);
        },
        [this](const QString& failure) { show_message(this, failure); });
  }

  void show_card(int row) {
    card_->setPlainText(row < 0 ? QString() : models_[row].card);
    accept_button()->setEnabled(row >= 0 && !models_[row].method.empty());
    remove_->setEnabled(row >= 0 && !models_[row].file.empty());
  }

  QListWidget* list_;
  QPlainTextEdit* card_;
  QPushButton* remove_ = nullptr;
  std::vector<ListedModel> models_;
  Request listing_;
};

}  // namespace

fs::path user_models_folder() {
  return to_path(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)) / "models";
}

void manage_models(Workspace& workspace, QWidget* parent) { (new ModelManager(workspace, parent))->open(); }

void use_model(Workspace& workspace, const std::string& method, const fs::path& file) {
  workspace.view.change([&](ProjectView& view) {
    view.recipe = {.method = method, .model_file = file, .max_distance = view.recipe.max_distance};
    view.prefer_stored = false;
  });
}

}  // namespace hiclens::ui
