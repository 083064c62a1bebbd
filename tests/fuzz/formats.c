/* An input is an unpacked workbook, so that mutations reach the XML and not only a checksum. Form
 * feeds separate its fields: first the "sheet" option, if any, then each part's name and content.
 */
#include "formats/formats.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

static char archive[1 << 16];

static bool read_at(void *context, uint64_t offset, void *buffer, size_t length) {
    (void)context;
    memcpy(buffer, archive + offset, length);
    return true;
}

static void check_sheet_name(void *context, const char *name, bool is_hidden) {
    (void)context, (void)is_hidden;
    require_utf8(name, strlen(name));
}

/* Returns the size of the archive. */
static uint64_t build_archive(char *parts) {
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    zip_source_keep(memory);
    for (const char *name; (name = strsep(&parts, "\f")) && parts;) {
        const char *content = strsep(&parts, "\f");
        zip_source_t *source = zip_source_buffer(zip, content, strlen(content), 0);
        zip_int64_t index = zip_file_add(zip, name, source, 0);
        if (index < 0)
            zip_source_free(source);
        else
            zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
    }
    require(zip_close(zip) == 0, "an archive", "");
    zip_int64_t size =
        zip_source_open(memory) ? 0 : zip_source_read(memory, archive, sizeof archive);
    zip_source_free(memory);
    return size > 0 ? (uint64_t)size : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    char *parts = text;
    const char *sheet = strsep(&parts, "\f");
    accord_job *job = accord_job_new(NULL);
    accord_job_command(job, "kappa");
    accord_job_set(job, "hidden", size % 2 ? "skip" : "auto");
    if (*sheet)
        accord_job_set(job, "sheet", sheet);
    FormatSource source = {
        .size = build_archive(parts), .read_at = read_at, .list_sheet = check_sheet_name};
    if (formats_read(job, &source)) {
        accord_error error = accord_job_error(job);
        require(error.status == ACCORD_REFUSED, "no failure of the system", error.message);
        require_utf8(error.message, strlen(error.message));
    }
    accord_job_free(job);
    free(text);
    return 0;
}
