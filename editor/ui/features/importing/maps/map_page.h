#pragma once

#include "editor/ui/features/importing/page/import_page.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace playbench::editor::ui {

class ImportJob;
class ImportProblemList;
class PlannedLevelView;
struct MapPreview;

/// The levels of a Tiled map or an LDtk project as they will be, and what else comes with them.
class MapPage : public ImportPage {
public:
    MapPage(ImportJob& job, std::filesystem::path file, std::filesystem::path projectFolder);

    void planFor(const Project& project) override;
    Outcome outcome() const override;
    Status carryOut(Document& document) const override;

private:
    QWidget* makeLevelsPane();
    QWidget* makePicturePane();
    QWidget* makeConflictBar();
    void plan();
    void showPreview();
    void showLevels();
    void showFiles();
    void showCurrentLevel();

    ImportJob& job_;
    std::filesystem::path file_;
    std::filesystem::path projectFolder_;
    Project project_;
    /// Null if the map cannot be read, which `failure_` then explains.
    std::shared_ptr<const MapPreview> preview_;
    std::string failure_;
    QListWidget* levels_;
    QLineEdit* id_;
    PlannedLevelView* picture_;
    QLabel* caption_;
    QLabel* conflicts_;
    QComboBox* side_;
    QListWidget* files_;
    ImportProblemList* problems_;
};

} // namespace playbench::editor::ui
