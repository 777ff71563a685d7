#include "editor/ui/features/importing/maps/map_page.h"

#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/maps/planned_level_view.h"
#include "editor/ui/features/importing/page/import_job.h"
#include "editor/ui/features/importing/page/import_widgets.h"
#include "runtime/base/wording.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSplitter>
#include <QVBoxLayout>

namespace playbench::editor::ui {
namespace {

/// Of one size for all levels, so that their names line up.
QIcon levelIconOf(const QImage& thumbnail) {
    QPixmap square(levelThumbnailSide, levelThumbnailSide);
    square.fill(Qt::transparent);
    QPainter(&square).drawImage(square.rect().center() - thumbnail.rect().center(), thumbnail);
    QIcon picture(square);
    picture.addPixmap(square, QIcon::Selected);
    return picture;
}

QString fateOfLevel(const MapPlan& plan, const std::string& id) {
    if (std::ranges::find(plan.created, id) != plan.created.end()) {
        return "New";
    }
    return std::ranges::find(plan.updated, id) != plan.updated.end() ? "Updated" : "Unchanged";
}

/// "1 level created, 0 updated, 0 unchanged. 2 tilesets created, 0 updated."
QString summaryOfMap(const MapPlan& plan) {
    std::size_t created = 0;
    std::size_t updated = 0;
    for (const Patch& patch : plan.changes.patches) {
        (patch.before ? updated : created) += patch.key.type == "tilesets" ? 1 : 0;
    }
    const QString tilesets =
        QString(". %1 created, %2 updated").arg(qt(countOf(created, "tileset"))).arg(updated);
    return qt(plan.summary()) + (created + updated == 0 ? "" : tilesets);
}

} // namespace

MapPage::MapPage(ImportJob& job, std::filesystem::path file, std::filesystem::path projectFolder)
    : job_(job), file_(std::move(file)), projectFolder_(std::move(projectFolder)),
      levels_(new QListWidget), id_(new QLineEdit), picture_(new PlannedLevelView),
      caption_(new ElidedLabel({}, "strong")), conflicts_(plainLabel({}, "warning")),
      side_(new QComboBox), files_(new QListWidget), problems_(new ImportProblemList) {
    files_->setObjectName("files");
    files_->setSpacing(2);
    files_->setIconSize({14, 14});
    files_->setUniformItemSizes(true);
    files_->setTextElideMode(Qt::ElideMiddle);
    files_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QSplitter* top = splitPanes(Qt::Horizontal, {{makeLevelsPane(), 2}, {makePicturePane(), 7}});
    QSplitter* bottom = splitPanes(Qt::Horizontal, {{titledPane("&Files", files_), 1},
                                                    {titledPane("&Problems", problems_), 2}});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitPanes(Qt::Vertical, {{top, 5}, {bottom, 2}}), 1);
    layout->addWidget(makeConflictBar());
    setFocusProxy(levels_);
}

QWidget* MapPage::makeLevelsPane() {
    levels_->setObjectName("levels");
    levels_->setSpacing(2);
    // The levels of one file differ at the end of their ids.
    levels_->setTextElideMode(Qt::ElideLeft);
    levels_->setIconSize({levelThumbnailSide, levelThumbnailSide});
    levels_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(levels_, &QListWidget::currentRowChanged, this, &MapPage::showCurrentLevel);
    id_->setObjectName("levelId");
    id_->setPlaceholderText("The file's name");
    id_->setToolTip("Several levels each get this and their own name.");
    connect(id_, &QLineEdit::textChanged, this, &MapPage::plan);
    auto* pane = new QWidget;
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->addWidget(titledPane("&Levels", levels_), 1);
    layout->addWidget(titledPane("Level &id", id_, "muted"));
    return pane;
}

QWidget* MapPage::makePicturePane() {
    caption_->setObjectName("levelCaption");
    auto* bar = new QHBoxLayout;
    bar->setSpacing(14);
    bar->addWidget(caption_, 1);
    for (const auto& [id, text, setShown] :
         {std::tuple{"showWalls", "&Walls, hatched", &PlannedLevelView::setShowsWalls},
          {"showEntities", "&Entities", &PlannedLevelView::setShowsEntities}}) {
        auto* box = new QCheckBox(text);
        box->setObjectName(id);
        box->setChecked(true);
        connect(box, &QCheckBox::toggled, picture_, setShown);
        bar->addWidget(box);
    }
    auto* pane = new QWidget;
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(bar);
    layout->addWidget(picture_, 1);
    return pane;
}

QWidget* MapPage::makeConflictBar() {
    conflicts_->setObjectName("conflicts");
    side_->setObjectName("side");
    side_->setAccessibleName("Which side wins in conflicts");
    side_->addItems({"Keep Playbench's", "Take the file's"});
    connect(side_, &QComboBox::currentIndexChanged, this, &MapPage::plan);
    auto* bar = new QWidget;
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins({});
    layout->addWidget(conflicts_);
    layout->addWidget(side_);
    layout->addStretch();
    conflicts_->setBuddy(side_);
    bar->hide();
    return bar;
}

void MapPage::planFor(const Project& project) {
    project_ = project;
    plan();
}

void MapPage::plan() {
    const MapOptions options = {.folder = projectFolder_,
                                .prefersFile = side_->currentIndex() == 1};
    job_.start<MapPreview>(
        [project = project_, file = file_, id = id_->text().trimmed().toStdString(), options](
            const Progress& progress) { return previewMap(project, file, id, options, progress); },
        [this](Result<MapPreview> preview) {
            failure_ = preview ? "" : preview.error().message;
            preview_ = preview ? std::make_shared<MapPreview>(std::move(*preview)) : nullptr;
            showPreview();
        });
}

void MapPage::showPreview() {
    showLevels();
    showFiles();
    problems_->showProblems(preview_ ? preview_->plan.diagnostics
                                     : std::vector<Diagnostic>{{"", Severity::Error, failure_}});
    const std::size_t count = preview_ ? preview_->plan.conflicts : 0;
    conflicts_->setText(qt(countOf(count, "thing was", "things were")) +
                        " changed &both in the file and in Playbench:");
    side_->parentWidget()->setVisible(count != 0);
}

void MapPage::showLevels() {
    const int current = levels_->currentRow();
    const QSignalBlocker quiet(levels_);
    levels_->clear();
    for (const auto& [level, thumbnail] :
         preview_ ? std::span(preview_->levels) : std::span<const MapPreview::ShownLevel>()) {
        auto* item = new QListWidgetItem(
            levelIconOf(thumbnail),
            QString("%1\n%2").arg(qt(level.key.id), fateOfLevel(preview_->plan, level.key.id)),
            levels_);
        item->setToolTip(plainToolTip(qt(level.key.id)));
    }
    levels_->setCurrentRow(current > 0 && current < levels_->count() ? current : 0);
    showCurrentLevel();
}

void MapPage::showFiles() {
    files_->clear();
    if (!preview_) {
        return;
    }
    const auto addFile = [this](const std::string& file, bool isNew, const QString& remark) {
        auto* item = new QListWidgetItem(isNew ? icon("plus-circle", &Theme::good)
                                               : icon("pencil", &Theme::accent),
                                         qt(file) + (isNew ? "" : "  (updated)"), files_);
        item->setToolTip(plainToolTip(item->text() + remark));
    };
    for (const Patch& patch : preview_->plan.changes.patches) {
        addFile(patch.key.file(), !patch.before, {});
    }
    for (const FileChange& image : preview_->plan.images) {
        addFile(image.file, !image.before, "\nIt is written when you import, and Undo leaves it.");
    }
}

void MapPage::showCurrentLevel() {
    picture_->showLevel(preview_, levels_->currentRow(),
                        preview_ ? "No level changes." : "The map cannot be read.");
    caption_->setText(picture_->caption());
}

ImportPage::Outcome MapPage::outcome() const {
    if (!preview_) {
        return {.objection = withControlNames(failure_)};
    }
    const bool changesSomething = files_->count() != 0;
    return {changesSomething ? summaryOfMap(preview_->plan) : "The project has all of this already",
            {},
            changesSomething};
}

Status MapPage::carryOut(Document& document) const {
    const MapPlan& plan = preview_->plan;
    if (const Status copied = commitFiles(document.folder(), plan.images); !copied) {
        return copied.error();
    }
    if (!document.apply(plan.changes)) {
        return Error{"The project has changed since the preview was made."};
    }
    if (const int current = levels_->currentRow(); current >= 0) {
        document.select({preview_->levels[current].level.key});
    }
    Q_EMIT document.notified(qt("Imported: " + plan.summary() + "."));
    return Done{};
}

} // namespace playbench::editor::ui
