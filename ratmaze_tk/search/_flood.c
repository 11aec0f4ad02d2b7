/* The optional twin of flood() in shortest.py: the same marks, the same route. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <string.h>

enum { WALL = 0, ROAD = 1, FIRST_MARK = 2, LAST_MARK = 4 };

/* Marks each road with its distance from the goal. A cell joins the queue at most once. */
static void spread(char *cells, int32_t *queue, int32_t width, int32_t start, int32_t goal)
{
    int32_t *head = queue, *tail = queue;
    cells[goal] = FIRST_MARK;
    *tail++ = goal;
    while (head < tail && cells[start] == ROAD) {
        int32_t cell = *head++;
        char mark = cells[cell] == LAST_MARK ? FIRST_MARK : cells[cell] + 1;
        if (cells[cell + width] == ROAD) { cells[cell + width] = mark; *tail++ = cell + width; }
        if (cells[cell + 1] == ROAD)     { cells[cell + 1] = mark;     *tail++ = cell + 1; }
        if (cells[cell - 1] == ROAD)     { cells[cell - 1] = mark;     *tail++ = cell - 1; }
        if (cells[cell - width] == ROAD) { cells[cell - width] = mark; *tail++ = cell - width; }
    }
}

/* Writes the moves from `cell` to the goal, and returns how many there are. */
static Py_ssize_t downhill(const char *cells, char *moves, int32_t width, int32_t cell, int32_t goal)
{
    char *move = moves;
    while (cell != goal) {
        char mark = cells[cell] == FIRST_MARK ? LAST_MARK : cells[cell] - 1;
        if (cells[cell + width] == mark)  { *move++ = 'D'; cell += width; }
        else if (cells[cell + 1] == mark) { *move++ = 'R'; cell += 1; }
        else if (cells[cell - 1] == mark) { *move++ = 'L'; cell -= 1; }
        else                              { *move++ = 'U'; cell -= width; }
    }
    return move - moves;
}

/* Marks that were there before could lead downhill() astray. */
static int is_unmarked(const char *cells, Py_ssize_t size)
{
    char bits = 0;
    for (Py_ssize_t at = 0; at < size; at++)
        bits |= cells[at];
    return bits == ROAD;
}

/* With both ends on road and no road in the first or last row, no move can leave the buffer. */
static int is_walled_in(const char *cells, Py_ssize_t size, int width, int start, int goal)
{
    return width > 0 && width < size && size <= INT32_MAX / 4
        && start >= 0 && start < size && cells[start] == ROAD
        && goal >= 0 && goal < size && cells[goal] == ROAD
        && !memchr(cells, ROAD, width) && !memchr(cells + size - width, ROAD, width);
}

static PyObject *flood(PyObject *module, PyObject *args)
{
    Py_buffer view;
    int width, start, goal;
    (void)module;
    if (!PyArg_ParseTuple(args, "w*iii", &view, &width, &start, &goal))
        return NULL;

    PyObject *moves = NULL;
    char *cells = view.buf;
    int32_t *queue = NULL;
    if (!is_walled_in(cells, view.len, width, start, goal) || !is_unmarked(cells, view.len)) {
        PyErr_SetString(PyExc_ValueError, "flood() needs unmarked roads inside a border of wall");
    } else if (!(queue = PyMem_New(int32_t, view.len))) {
        PyErr_NoMemory();
    } else {
        Py_BEGIN_ALLOW_THREADS
        spread(cells, queue, width, start, goal);
        Py_END_ALLOW_THREADS
        if (cells[start] == ROAD) {
            moves = Py_NewRef(Py_None);
        } else {
            char *text = (char *)queue; /* the queue has done its work: reuse it */
            moves = PyUnicode_FromStringAndSize(text, downhill(cells, text, width, start, goal));
        }
    }
    PyMem_Free(queue);
    PyBuffer_Release(&view);
    return moves;
}

static PyMethodDef methods[] = {
    {"flood", flood, METH_VARARGS, "The moves of the shortest route, or None."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "_flood", NULL, 0, methods, NULL, NULL, NULL, NULL,
};

PyMODINIT_FUNC PyInit__flood(void)
{
    return PyModuleDef_Init(&definition);
}
