#pragma once

#include <QMainWindow>

namespace reins {

class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();
};

} // namespace reins
