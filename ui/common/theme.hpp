#pragma once

#include <QColor>

#include <cstdint>

class QPalette;

namespace hiclens::ui {

enum class Theme : std::uint8_t { system, light, dark };

[[nodiscard]] Theme saved_theme();
/// Sets the whole program's colours, and remembers the choice.
void apply_theme(Theme theme);

/// The colours of plots. Figures always get those of paper.
struct Inks {
  QColor ground{Qt::white};
  QColor text{Qt::black};
  QColor frame{70, 70, 70};
  QColor note{96, 96, 96};
  QColor faint{205, 205, 205};
  QColor curve{31, 78, 140};
  QColor boundary{0, 112, 98};

  [[nodiscard]] static Inks of(const QPalette& palette);
  /// Okabe and Ito's colours, which stay apart in any colour vision, and past those six further hues.
  [[nodiscard]] static QColor series(std::size_t index);
};

}  // namespace hiclens::ui
