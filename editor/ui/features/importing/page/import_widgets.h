#pragma once

#include "editor/project/record.h"

#include <QListWidget>

class QLabel;
class QSplitter;

/// What the pages of the import dialog share.
namespace playbench::editor::ui {

/// Messages name the command line's options. This names the dialog's controls in their place.
QString withControlNames(const std::string& message);

/// `content` below its title, whose '&' marks the key that leads there.
QWidget* titledPane(const QString& title, QWidget* content, const char* role = "strong");

/// Panes side by side or above each other, which share the room in these proportions.
QSplitter* splitPanes(Qt::Orientation orientation, const QList<std::pair<QWidget*, int>>& panes);

/// A plan's errors, warnings and advice, in the order given. A long list is cut short, and says so.
class ImportProblemList : public QListWidget {
public:
    ImportProblemList();

    /// Each has a `severity` and a `message`.
    template <class Problem>
    void showProblems(const std::vector<Problem>& problems) {
        constexpr std::size_t mostShown = 500;
        clear();
        placeholder_ = "None";
        for (std::size_t index = 0; index < std::min(problems.size(), mostShown); ++index) {
            addProblem(problems[index].severity, problems[index].message);
        }
        if (problems.size() > mostShown) {
            addItem(QString("and %1 more").arg(problems.size() - mostShown));
            item(count() - 1)->setFlags(Qt::NoItemFlags);
        }
    }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void addProblem(Severity severity, const std::string& message);

    /// Empty until there is a plan.
    QString placeholder_;
};

} // namespace playbench::editor::ui
