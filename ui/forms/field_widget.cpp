#include "forms/field_widget.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>

#include "common/qt_text.hpp"
#include "forms/form_dialog.hpp"

namespace hiclens::ui {
namespace {

using Edited = std::function<void(const FieldEdit&)>;

FieldEdit setting(const Json& value) {
  return [value](const Field& field) { field.set(value); };
}

Json value_in_use(const Field& field) { return field.get().is_null() ? field.implied : field.get(); }

FieldWidget flag_widget(const Field& field, QWidget* parent, const Edited& edited) {
  auto* box = new QCheckBox(to_qt(field.label), parent);
  QObject::connect(box, &QCheckBox::clicked, parent, [edited](bool on) { edited(setting(on)); });
  return {box, [box](const Field& now) { box->setChecked(value_in_use(now) == true); }};
}

FieldWidget choice_widget(const Field& field, QWidget* parent, const Edited& edited) {
  auto* box = new QComboBox(parent);
  for (const Field::Choice& choice : field.choices)
    box->addItem(to_qt(choice.label.empty() ? choice.name : choice.label), to_qt(choice.name));
  QObject::connect(box, &QComboBox::activated, parent,
                   [box, edited] { edited(setting(box->currentData().toString().toStdString())); });
  return {box, [box](const Field& now) {
            box->setCurrentIndex(box->findData(to_qt(now.word_for(value_in_use(now)))));
          }};
}

FieldWidget number_widget(QWidget* parent, const Edited& edited) {
  auto* box = new QDoubleSpinBox(parent);
  box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
  QObject::connect(box, &QDoubleSpinBox::valueChanged, parent,
                   [edited](double value) { edited(setting(value)); });
  const auto show = [box](const Field& now) {
    constexpr double fine = 0.01;
    const double value = value_in_use(now).is_number() ? value_in_use(now).get<double>() : 0;
    const bool is_fine =
        (now.implied.is_number() && now.implied < fine) || (now.least > 0 && now.least < fine);
    const int decimals = is_fine ? 6 : 2;
    box->setDecimals(now.type == Field::Type::whole ? 0 : decimals);
    box->setRange(now.least, now.most);
    box->setValue(value);
  };
  return {box, show};
}

FieldWidget file_widget(const Field& field, QWidget* parent, const Edited& edited) {
  const std::vector<std::filesystem::path> files = field.files();
  QComboBox* box = file_choice(parent, to_qt(field.unset_label), files.empty() ? "" : files.front());
  QObject::connect(box, &QComboBox::currentIndexChanged, parent,
                   [box, edited] { edited(setting(chosen_file(*box).string())); });
  return {box, [](const Field& /*now*/) {}};
}

/// Text, sizes and lists, as on the command line.
FieldWidget text_widget(const Field& field, QWidget* parent, const Edited& edited) {
  auto* line = new QLineEdit(parent);
  line->setPlaceholderText(to_qt(field.unset_label));
  QObject::connect(line, &QLineEdit::textEdited, parent, [edited](const QString& text) {
    edited([text](const Field& now) {
      std::vector<std::string> words;
      for (const QString& word : now.is_list ? text.split(',') : QStringList(text)) {
        if (!word.trimmed().isEmpty()) words.push_back(word.trimmed().toStdString());
      }
      now.take(words);
    });
  });
  const auto show = [line](const Field& now) {
    QStringList words;
    for (const Json& value : now.values())
      words.append(to_qt(now.type == Field::Type::size ? format_bp(value) : now.word_for(value)));
    if (!line->isModified()) line->setText(words.join(", "));
  };
  return {line, show};
}

}  // namespace

FieldWidget make_field_widget(const Field& field, QWidget* parent, const Edited& edited) {
  using Type = Field::Type;
  if (field.is_list) return text_widget(field, parent, edited);
  if (field.type == Type::flag) return flag_widget(field, parent, edited);
  if (field.type == Type::choice) return choice_widget(field, parent, edited);
  if (field.type == Type::whole || field.type == Type::number) return number_widget(parent, edited);
  return field.type == Type::input ? file_widget(field, parent, edited) : text_widget(field, parent, edited);
}

}  // namespace hiclens::ui
