#pragma once

#include <QWidget>

#include "genome/genome.hpp"
#include "queue/workers.hpp"

class QComboBox;
class QLineEdit;
class QToolButton;

namespace hiclens::ui {

struct Workspace;

/// The toolbar's chromosome, locus, resolution and method.
class ViewControls : public QWidget {
  Q_OBJECT

 public:
  ViewControls(Workspace& workspace, QWidget* parent);

  void focus_locus();

 private:
  void go_to_locus();

  void choose_method();
  void follow_view();
  void list_methods(bool with_stored);

  Workspace& workspace_;
  QComboBox* chromosome_;
  QLineEdit* locus_;
  QComboBox* resolution_;
  QComboBox* method_;
  QToolButton* settings_;
  Request finding_gene_;
  std::string shown_locus_;
  /// What the lists now hold, so that they are refilled only when that changes.
  std::shared_ptr<const Genome> listed_genome_;
  std::pair<std::vector<Bp>, Bp> listed_resolutions_;
};

}  // namespace hiclens::ui
