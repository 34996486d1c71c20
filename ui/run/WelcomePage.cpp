#include "ui/run/WelcomePage.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace reins {

WelcomePage::WelcomePage(QAction *newAgent, QWidget *parent)
    : QWidget(parent)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);

    auto *heading = new QLabel(tr("Give an agent a goal, and keep hold of it"));
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.5);
    large.setBold(true);
    heading->setFont(large);
    auto *text = new QLabel(tr("Read and edit each prompt, approve each command,\n"
                               "and open the files that it makes."));
    text->setAlignment(Qt::AlignCenter);
    auto *button = new QPushButton(newAgent->icon(), tr("New agent…"));
    button->setObjectName("welcomeNewAgent");
    connect(button, &QPushButton::clicked, newAgent, &QAction::trigger);

    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(14);
    layout->addStretch(2);
    layout->addWidget(heading, 0, Qt::AlignHCenter);
    layout->addWidget(text);
    layout->addWidget(button, 0, Qt::AlignHCenter);
    layout->addStretch(3);
}

} // namespace reins
