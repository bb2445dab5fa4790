#pragma once

// Between the core's UTF-8 and Qt's strings, and users' text that must stay text.

#include <QFile>
#include <QString>

#include <filesystem>
#include <string>

class QLabel;
class QWidget;

namespace hiclens::ui {

[[nodiscard]] inline QString to_qt(std::string_view text) { return QString::fromUtf8(QByteArrayView(text)); }
[[nodiscard]] inline QString shown(const std::filesystem::path& path) {
  return QFile::decodeName(path.c_str());
}
[[nodiscard]] inline std::filesystem::path to_path(const QString& path) {
  return QFile::encodeName(path).toStdString();
}

/// A tooltip that shows `text` as it is, wrapped.
[[nodiscard]] inline QString plain_tooltip(const QString& text) {
  return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

/// A menu item's text, in which & would mark a shortcut.
[[nodiscard]] inline QString menu_text(QString text) { return text.replace("&", "&&"); }

[[nodiscard]] QLabel* heading_label(const QString& text, QWidget* parent);

/// A label that never reads its text as markup.
[[nodiscard]] QLabel* plain_label(const QString& text, QWidget* parent, bool wraps = false);

}  // namespace hiclens::ui
