#include "editor/ui/shell/start_page.h"

#include "editor/project/store/samples.h"
#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/project_actions.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QPushButton>

namespace playbench::editor::ui {
namespace {

constexpr int columnWidth = 350;

QPushButton* makeCard(const QString& iconName, const QString& title, QLabel* detail) {
    auto* card = new QPushButton;
    card->setProperty("role", "card");
    card->setAccessibleName(title);
    card->setCursor(Qt::PointingHandCursor);
    card->setIcon(icon(iconName, &Theme::accent));
    card->setIconSize({26, 26});
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(56, 10, 12, 10);
    layout->setSpacing(2);
    layout->addWidget(new ElidedLabel(title, "strong"));
    layout->addWidget(detail);
    card->setFixedSize(columnWidth,
                       24 + card->fontMetrics().lineSpacing() * (detail->wordWrap() ? 5 : 2));
    return card;
}

} // namespace

StartPage::StartPage(ProjectActions& projects) : projects_(projects), recent_(new QVBoxLayout) {
    setObjectName("startPage");
    auto* samples = new QVBoxLayout;
    samples->addWidget(plainLabel("Start from a sample", "heading"));
    auto* cards = new QGridLayout;
    samples->addLayout(cards);
    for (const Sample& sample : listSamples()) {
        QLabel* description = plainLabel(qt(sample.description), "muted");
        description->setWordWrap(true);
        QPushButton* card = makeCard("controller", qt(sample.name), description);
        connect(card, &QPushButton::clicked, this,
                [this, sample] { projects_.createFrom(sample.id); });
        cards->addWidget(card, cards->count() / 2, cards->count() % 2);
    }
    samples->addStretch();

    auto* existing = new QVBoxLayout;
    existing->addWidget(plainLabel("Carry on", "heading"));
    existing->addLayout(recent_);
    QPushButton* open = makeCard("folder2-open", "Open a project…",
                                 new ElidedLabel("A folder with a project.json", "muted"));
    connect(open, &QPushButton::clicked, &projects, &ProjectActions::chooseAndOpen);
    existing->addWidget(open);
    existing->addStretch();

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(32);
    for (QLayout* column : {samples, existing, recent_}) {
        column->setSpacing(8);
    }
    grid->addWidget(plainLabel("Playbench", "title"), 1, 1, 1, 2);
    grid->addWidget(
        plainLabel("Edit the content of an action game, and play it as you go.", "muted"), 2, 1, 1,
        2);
    grid->setRowMinimumHeight(3, 24);
    grid->addLayout(samples, 4, 1);
    grid->addLayout(existing, 4, 2);
    grid->setRowStretch(0, 1);
    grid->setRowStretch(5, 2);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(3, 1);
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    while (const std::unique_ptr<QLayoutItem> item{recent_->takeAt(0)}) {
        item->widget()->deleteLater();
    }
    constexpr int mostCards = 5;
    for (const QString& folder : ProjectActions::recentProjects().mid(0, mostCards)) {
        QPushButton* card = makeCard("clock-history", QFileInfo(folder).fileName(),
                                     new ElidedLabel(folder, "muted"));
        connect(card, &QPushButton::clicked, this, [this, folder] { projects_.open(folder); });
        recent_->addWidget(card);
    }
}

} // namespace playbench::editor::ui
