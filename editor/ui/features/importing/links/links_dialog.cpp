#include "editor/ui/features/importing/links/links_dialog.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/page/import_widgets.h"
#include "editor/ui/widgets/dialogs/dialog.h"
#include "runtime/base/wording.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor::ui {
namespace {

using LinkKind = LinkState::Kind;

/// "12 enemies, 3 weapons", or "107 records of 20 types"
QString contentsOfLink(const Project& project, const RecordKey& key) {
    const auto link = readLink(*project.find(key));
    if (!link) {
        return {};
    }
    std::map<std::string, std::size_t> counts;
    for (const auto& [record, linked] : link->records) {
        ++counts[record.type];
    }
    if (constexpr std::size_t few = 3; counts.size() > few) {
        return qt(countOf(link->records.size(), "record") + " of " +
                  countOf(counts.size(), "type"));
    }
    QStringList parts;
    for (const auto& [type, count] : counts) {
        parts += qt(countOf(count, project.catalog().singular(type), type)).replace('_', ' ');
    }
    return parts.join(", ");
}

QIcon iconOfState(LinkKind kind) {
    switch (kind) {
    case LinkKind::Unknown:
        return icon("hourglass-split", &Theme::muted);
    case LinkKind::Current:
        return icon("check-circle", &Theme::good);
    case LinkKind::Changed:
        return icon("pencil", &Theme::accent);
    case LinkKind::Missing:
    case LinkKind::Faulty:
        break;
    }
    return iconOf(Severity::Error);
}

/// Why it cannot be taken in, and what the importer has to say, errors first.
QString detailsOfState(const LinkState& state) {
    constexpr qsizetype mostLines = 200;
    QStringList lines;
    if (!state.trouble.empty()) {
        lines += withControlNames(state.trouble);
    }
    if (state.kind == LinkKind::Missing) {
        lines += "Its records stay as they are. If it has moved, find it; if it is gone for good, "
                 "unlink it.";
    }
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        for (const Diagnostic& diagnostic :
             state.plan ? std::span(state.plan->diagnostics) : std::span<const Diagnostic>()) {
            if (diagnostic.severity == severity && lines.size() < mostLines) {
                lines += readable(nameOf(severity)) + ": " + withControlNames(diagnostic.message);
            }
        }
    }
    return lines.join('\n');
}

class LinksDialog : public Dialog {
public:
    LinksDialog(QWidget* parent, Document& document, const LinkWatch& watch, RecordKey first)
        : Dialog(parent, "Linked files", "Review changes…"), document_(document), watch_(watch),
          current_(std::move(first)), list_(new QTreeWidget), details_(new QPlainTextEdit),
          unlink_(addSideButton("unlink", "&Unlink")),
          find_(addSideButton("findFile", "&Find file…")) {
        resize(820, 400);
        findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Cancel)->setText("Close");
        list_->setObjectName("links");
        list_->setRootIsDecorated(false);
        list_->setHeaderLabels({"File", "Gives", "State"});
        list_->header()->setSectionResizeMode(QHeaderView::Stretch);
        list_->setTextElideMode(Qt::ElideMiddle);
        details_->setObjectName("linkDetails");
        details_->setReadOnly(true);
        details_->setTabChangesFocus(true);
        details_->setAccessibleName("Errors and warnings");
        body()->addWidget(
            paragraph("When one of these files changes, Playbench offers its changes. "
                      "To link a file, tick 'Keep linked' when you import it."));
        body()->addWidget(list_, 1);
        body()->addWidget(details_, 1);
        connect(&watch, &LinkWatch::statesChanged, this, [this] { fill(); });
        connect(list_, &QTreeWidget::currentItemChanged, this, [this] { showCurrent(); });
        connect(list_, &QTreeWidget::itemDoubleClicked, proceedButton(), &QPushButton::click);
        connect(unlink_, &QPushButton::clicked, this,
                [this] { apply(unlinkFile(document_.project(), current_)); });
        connect(find_, &QPushButton::clicked, this, [this] { findFile(); });
        fill();
        list_->setFocus();
    }

    const RecordKey& current() const { return current_; }

private:
    void fill() {
        const QSignalBlocker quiet(list_);
        list_->clear();
        for (const LinkState& state : watch_.states()) {
            auto* item = new QTreeWidgetItem(list_, {qt(state.file),
                                                     contentsOfLink(document_.project(), state.key),
                                                     readable(describeState(state).toStdString())});
            item->setIcon(2, iconOfState(state.kind));
            item->setSizeHint(0, {0, 28});
            item->setToolTip(0, plainToolTip(item->text(0)));
            item->setToolTip(1, plainToolTip(item->text(1)));
            if (state.key == current_ || list_->topLevelItemCount() == 1) {
                list_->setCurrentItem(item);
            }
        }
        showCurrent();
    }

    void showCurrent() {
        const int row = list_->currentIndex().row();
        const LinkState state = row >= 0 ? watch_.states().at(row) : LinkState();
        current_ = state.key;
        details_->setPlainText(detailsOfState(state));
        details_->setVisible(!details_->document()->isEmpty());
        unlink_->setEnabled(row >= 0);
        find_->setEnabled(row >= 0);
        proceedButton()->setEnabled(state.kind == LinkKind::Changed);
    }

    void findFile() {
        const RecordKey key = current_;
        const QString file = QFileDialog::getOpenFileName(this, "Find the linked file",
                                                          QFileInfo(document_.folder()).path());
        if (!file.isEmpty()) {
            apply(relocateLink(document_.project(), document_.folder(), key,
                               QFileInfo(file).filesystemFilePath()));
        }
    }

    void apply(const Edit& edit) {
        if (edit) {
            document_.apply(edit);
        } else {
            showError(this, "The link cannot be changed.", qt(edit.error().message));
        }
    }

    Document& document_;
    const LinkWatch& watch_;
    RecordKey current_;
    QTreeWidget* list_;
    QPlainTextEdit* details_;
    QPushButton* unlink_;
    QPushButton* find_;
};

} // namespace

QString describeState(const LinkState& state) {
    switch (state.kind) {
    case LinkKind::Unknown:
        return "is being read";
    case LinkKind::Current:
        return "is up to date";
    case LinkKind::Changed:
        return state.differences->isEmpty() ? "has changed, with no value to take"
                                            : qt("has " + state.differences->summary());
    case LinkKind::Missing:
        return "is missing";
    case LinkKind::Faulty:
        break;
    }
    const std::size_t errors = state.plan ? state.plan->errorCount() : 0;
    return errors != 0 ? qt("has " + countOf(errors, "error")) : "cannot be read";
}

std::optional<RecordKey> askAboutLinks(QWidget* parent, Document& document, const LinkWatch& watch,
                                       const RecordKey& first) {
    LinksDialog dialog(parent, document, watch, first);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.current()) : std::nullopt;
}

} // namespace playbench::editor::ui
