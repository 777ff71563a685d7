#pragma once

#include "editor/ui/features/importing/links/link_watch.h"

class QAction;
class QWidget;

namespace playbench::editor::ui {

class Notice;

/// Reports in the status bar that a linked file has changed, and merges its changes when asked.
class LinkedFiles : public QObject {
    Q_OBJECT

public:
    LinkedFiles(Document& document, QWidget& window);

    /// Lists the links.
    QAction* action() const { return list_; }
    /// For the status bar, which must take ownership.
    QWidget* notice() const;

private:
    /// The links to tell of, those with changes first.
    std::vector<LinkState> news() const;
    void refresh();
    void answerNotice();
    void showList();
    /// At once, or when the plan has caught up with the latest edits.
    void reviewSoon(const RecordKey& key);
    void reviewIfReady();
    void review(const LinkState& state);

    Document& document_;
    QWidget* window_;
    LinkWatch watch_;
    Notice* notice_;
    QAction* list_;
    std::optional<RecordKey> wanted_;
    /// The faults that the list has shown. They are not told again while they last.
    std::map<RecordKey, std::string> seenTroubles_;
};

} // namespace playbench::editor::ui
