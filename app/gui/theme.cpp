#include "app/gui/theme.h"

#include <QApplication>
#include <QSettings>
#include <QStyleHints>

#include "views/paint/colours.h"

namespace sonde {
namespace {

constexpr const char* style_sheet = R"(
    QLabel[role="heading"] { font-weight: 600; }
    QLabel[role="title"] { font-size: 40px; font-weight: 300; }
    QLabel[role="quiet"] { color: palette(placeholder-text); }
    QLabel[role="hint"] { background: palette(alternate-base); padding: 3px 10px; }
    QLabel[role="problem"] { background: rgba(240, 170, 30, 70); padding: 6px 10px; }
    QFrame#messages { background: palette(alternate-base); border: 1px solid palette(highlight); border-radius: 6px;
                      margin-bottom: 36px; }
    QFrame#messages[role="error"] { background: palette(window); border: 2px solid #e0483c; }
    QSplitter::handle { background: palette(mid); }
    QSplitter::handle:horizontal { width: 1px; }
    QSplitter::handle:vertical { height: 1px; }
    QToolBar { border: none; padding: 3px 4px; spacing: 2px; }
    QToolButton { border: none; border-radius: 4px; padding: 4px 7px; }
    QToolButton:hover { background: palette(mid); }
    QToolButton:checked { background: palette(highlight); color: palette(highlighted-text); }
    QPushButton { background: palette(button); border: 1px solid palette(mid); border-radius: 4px; padding: 5px 8px; }
    QPushButton:hover, QPushButton:focus, QLineEdit:focus { border-color: palette(highlight); }
    QPushButton[role="primary"]:enabled { background: palette(highlight); color: palette(highlighted-text); font-weight: 600; }
    QPushButton[role="field"] { padding: 2px 4px; }
    QTabWidget::pane { border: none; }
    QTabBar::tab { padding: 4px 6px; border-bottom: 2px solid palette(mid); color: palette(placeholder-text); }
    QTabBar::tab:selected { border-color: palette(highlight); color: palette(text); }
    QLineEdit { background: palette(base); border: 1px solid palette(mid); border-radius: 3px; padding: 1px 3px; }
    QListView, QTableView { background: palette(base); border: 1px solid palette(mid); border-radius: 4px; outline: none; }
    QListWidget::item { padding: 4px; }
    QListWidget::item:selected, QListWidget::item:hover { background: palette(alternate-base); color: palette(text); }
    QHeaderView::section { background: palette(window); color: palette(placeholder-text); border: none; padding: 3px; }
    QProgressBar { background: palette(mid); border: none; border-radius: 3px; }
    QProgressBar::chunk { background: palette(highlight); border-radius: 3px; }
    QSlider::groove:horizontal { background: palette(mid); height: 4px; border-radius: 2px; }
    QSlider::handle:horizontal { background: palette(highlight); width: 12px; margin: -4px 0; border-radius: 6px; }
    QStatusBar { border-top: 1px solid palette(mid); }
    QStatusBar::item { border: none; }
)";

void apply_theme() {
    const QString name = chosen_theme();
    QApplication::setPalette(theme_palette(
        name == "system" ? QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark : name == "dark"));
    qApp->setStyleSheet(style_sheet);
}

}  // namespace

QString chosen_theme() { return QSettings().value("theme", "system").toString(); }

void choose_theme(const QString& name) {
    QSettings().setValue("theme", name);
    apply_theme();
}

void install_theme() {
    QApplication::setStyle("Fusion");
    QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp, apply_theme);
    apply_theme();
}

}  // namespace sonde
