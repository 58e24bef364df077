#pragma once

namespace sonde {

class MainWindow;

// Every action, each with its shortcut and a name that tests can find it by.
void build_menus(MainWindow& window);

}  // namespace sonde
