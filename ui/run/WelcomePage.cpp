#include "ui/run/WelcomePage.h"

#include "config/StrategyGuide.h"
#include "ui/wizard/FormParts.h"

#include <QAction>
#include <QBoxLayout>
#include <QGridLayout>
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
    layout->addSpacing(20);
    layout->addWidget(makeExamples(), 0, Qt::AlignHCenter);
    layout->addStretch(3);
}

QWidget *WelcomePage::makeExamples()
{
    auto *examples = new QWidget;
    auto *grid = new QGridLayout(examples);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(12);
    grid->addWidget(new QLabel(tr("Or try an example:")), 0, 0, 1, 2);
    for (const Example &example : loadExamples()) {
        auto *button = new QPushButton(example.title);
        button->setObjectName("example_" + example.options.strategy);
        connect(button, &QPushButton::clicked, this, [this, example] { emit exampleChosen(example); });
        QLabel *hint = makeHint(guideFor(example.options.strategy).goodFor);
        hint->setAlignment(Qt::AlignVCenter);
        hint->setWordWrap(false);
        // In a narrow window the hints give way.
        hint->setMinimumWidth(1);
        const int row = grid->rowCount();
        grid->addWidget(button, row, 0);
        grid->addWidget(hint, row, 1);
    }
    return examples;
}

} // namespace reins
