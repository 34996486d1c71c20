// The least that a program of Qt and QScintilla can be, to set the window's launch beside.

#include <QApplication>
#include <QMainWindow>
#include <Qsci/qsciscintilla.h>

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    QMainWindow window;
    window.setCentralWidget(new QsciScintilla);
    window.resize(1280, 720);
    window.show();
    return QApplication::exec();
}
