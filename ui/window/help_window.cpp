#include "window/help_window.hpp"

#include <QBoxLayout>
#include <QDialog>
#include <QListWidget>
#include <QMessageBox>
#include <QTextBrowser>

#include "base/installation.hpp"
#include "common/qt_text.hpp"

namespace hiclens::ui {
namespace {

/// Its pictures are no wider than its page.
class ManualPage final : public QTextBrowser {
 public:
  using QTextBrowser::QTextBrowser;

  QVariant loadResource(int type, const QUrl& name) override {
    QVariant resource = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource) return resource;
    QImage image = QImage::fromData(resource.toByteArray());
    image = image.scaledToWidth(qRound(46 * fontMetrics().height() * devicePixelRatioF()),
                                Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatioF());
    return image;
  }
};

}  // namespace

void show_help(QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("HiCLens manual");
  dialog->resize(QSize(66, 42) * dialog->fontMetrics().height());
  auto* pages = new QListWidget(dialog);
  pages->setFixedWidth(12 * dialog->fontMetrics().height());
  auto* text = new ManualPage(dialog);
  text->setObjectName("manual");
  text->setOpenExternalLinks(true);
  text->document()->setDocumentMargin(16);
  for (const auto& [title, file] :
       {std::pair("Tutorial", "docs/tutorial.md"), std::pair("The window", "docs/window.md"),
        std::pair("Which method to use", "docs/evaluation.md"), std::pair("Methods", "docs/methods.md"),
        std::pair("Many cells", "docs/many-cells.md"), std::pair("3D structures", "docs/structures.md"),
        std::pair("Networks and training", "docs/networks.md"), std::pair("Accuracy", "docs/accuracy.md"),
        std::pair("Lens model card", "models/lens.md"),
        std::pair("Published models' card", "models/published.md"), std::pair("Formats", "docs/formats.md"),
        std::pair("Command line", "docs/command-line.md"),
        std::pair("Command reference", "docs/command-reference.md"),
        std::pair("On a cluster", "docs/cluster.md"), std::pair("Glossary", "docs/glossary.md"),
        std::pair("References", "docs/references.md"), std::pair("Benchmarks", "docs/benchmarks.md"),
        std::pair("Development", "docs/development.md")}) {
    (new QListWidgetItem(title, pages))
        ->setData(Qt::UserRole, QUrl::fromLocalFile(shown(resource_folder() / file)));
  }
  QObject::connect(pages, &QListWidget::currentItemChanged, text, [text](const QListWidgetItem* page) {
    text->setSource(page->data(Qt::UserRole).toUrl());
  });
  pages->setCurrentRow(0);
  auto* layout = new QHBoxLayout(dialog);
  layout->addWidget(pages);
  layout->addWidget(text);
  dialog->show();
}

void show_about(QWidget* parent) {
  QMessageBox::about(parent, "About HiCLens",
                     "HiCLens " + to_qt(version()) +
                         "\n\nSingle-cell Hi-C beside its enhanced map.\n\nFree software under the GNU "
                         "General Public License, "
                         "version 3 or later. Built on Qt, QCustomPlot, VTK, LibTorch and HDF5.");
}

}  // namespace hiclens::ui
