#include "ui/MainWindow.h"

namespace reins {

MainWindow::MainWindow()
{
    setWindowTitle(tr("Reins"));
}

} // namespace reins
