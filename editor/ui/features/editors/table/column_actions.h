#pragma once

#include <QObject>

#include <functional>

class QAction;

namespace playbench::editor::ui {

class TableView;
struct ColumnSettings;

/// Sorts, hides, expands and shades the table's selected columns.
class ColumnActions : public QObject {
    Q_OBJECT

public:
    explicit ColumnActions(TableView& view);

    /// With separators.
    const QList<QAction*>& all() const { return all_; }
    void refresh();

private:
    QAction* add(const QString& id, const QString& text, const QString& iconName,
                 const std::function<void()>& act, const std::function<bool()>& applies);
    void addSeparator();
    void addSorting();
    void addHiding();
    void addNesting();
    QStringList selected(bool onlyThoseThatExpand = false) const;
    void change(const std::function<void(ColumnSettings&)>& how);

    TableView& view_;
    QList<QAction*> all_;
    std::vector<std::pair<QAction*, std::function<bool()>>> conditions_;
    QAction* shade_ = nullptr;
};

} // namespace playbench::editor::ui
