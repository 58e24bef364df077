#include "views/panels/list_dialog.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QPushButton>

#include "core/base/error.h"
#include "views/paint/wording.h"
#include "views/panels/parts.h"

namespace sonde {

ListDialog::ListDialog(const Setting& setting, std::string_view text, QWidget* parent)
    : QDialog(parent),
      setting_(setting),
      table_(new QTableWidget(0, static_cast<int>(setting.columns.size()))),
      complaint_(wrapped_label({}, "problem")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(translated(setting.title));
    QStringList titles;
    for (const ListColumn& column : setting.columns) titles.append(translated(column.title));
    table_->setHorizontalHeaderLabels(titles);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->verticalHeader()->setDefaultSectionSize(24);
    // There is always an empty row to type into.
    connect(table_, &QTableWidget::cellChanged, this,
            [this](int row) { table_->setRowCount(std::max(table_->rowCount(), row + 2)); });
    complaint_->hide();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setProperty("role", "primary");
    for (QAbstractButton* button : buttons->buttons()) button->setIcon({});
    QPushButton* importing = buttons->addButton(tr("Import CSV or XLSX…"), QDialogButtonBox::ResetRole);
    importing->setObjectName("import_list");
    connect(importing, &QPushButton::clicked, this, &ListDialog::import);
    connect(buttons->addButton(tr("Delete Rows"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this, [this] {
        for (int row = table_->rowCount() - 2; row >= 0; --row) {
            if (table_->selectionModel()->rowIntersectsSelection(row)) table_->removeRow(row);
        }
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &ListDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    QVBoxLayout* layout = panel_layout(this);
    layout->addWidget(wrapped_label(translated(setting.help)));
    layout->addWidget(table_, 1);
    layout->addWidget(complaint_);
    layout->addWidget(buttons);
    resize(std::max(520, 145 * table_->columnCount()), 380);
    show_rows(text);
}

void ListDialog::show_rows(std::string_view text) {
    table_->setRowCount(0);
    table_->setRowCount(1);
    std::optional<QPoint> first_missing;
    for (const auto& [row, cells] : list_rows(text, setting_.columns.size()) | std::views::enumerate) {
        for (int column = 0; column < table_->columnCount(); ++column) {
            table_->setItem(row, column, new QTableWidgetItem(to_qt(cells[column])));
            if (cells[column].empty() && setting_.columns[column].is_required && !first_missing)
                first_missing = QPoint(column, row);
        }
    }
    const QPoint start = first_missing.value_or(QPoint(0, table_->rowCount() - 1));
    table_->setCurrentCell(start.y(), start.x());
    table_->setFocus();
}

std::optional<std::string> ListDialog::checked(const std::string& typed) {
    try {
        complaint_->hide();
        return typed.empty() ? typed : Settings().set(setting_, typed).text(setting_);
    } catch (const Error& error) {
        complaint_->setText(translated(error.text()));
        complaint_->show();
        return std::nullopt;
    }
}

void ListDialog::import() {
    auto* dialog = new QFileDialog(this, windowTitle(), {}, tr("Tables (*.csv *.tsv *.txt *.xlsx)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        if (const std::optional<std::string> text = checked(path.toStdString())) show_rows(*text);
    });
    dialog->open();
}

void ListDialog::accept() {
    table_->setCurrentIndex({});  // Enters a cell that is still being typed.
    std::vector<ListRow> rows(table_->rowCount());
    for (int row = 0; row < table_->rowCount(); ++row) {
        for (int column = 0; column < table_->columnCount(); ++column)
            rows[row].push_back(table_->model()->index(row, column).data().toString().trimmed().toStdString());
    }
    const std::optional<std::string> text = checked(list_text(rows));
    if (!text) return;
    emit entered(to_qt(*text));
    QDialog::accept();
}

}  // namespace sonde
