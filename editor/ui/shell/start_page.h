#pragma once

#include <QWidget>

class QVBoxLayout;

namespace playbench::editor::ui {

class ProjectActions;

/// What the window shows while no project is open: the samples and the recent projects.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(ProjectActions& projects);

protected:
    void showEvent(QShowEvent* event) override;

private:
    ProjectActions& projects_;
    QVBoxLayout* recent_;
};

} // namespace playbench::editor::ui
