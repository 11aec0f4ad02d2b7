/* The optional twin of flood() in shortest.py: the same arguments, the same route. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <string.h>

enum { WALL = 0, ROAD = 1 };

/* Overwrites each road reached with the move into it. A cell joins the queue at most once. */
static void spread(char *cells, int32_t *queue, int32_t width, int32_t start, int32_t goal)
{
    int32_t *head = queue, *tail = queue;
    cells[start] = WALL;
    *tail++ = start;
    while (head < tail && cells[goal] == ROAD) {
        int32_t cell = *head++;
        if (cells[cell + width] == ROAD) { cells[cell + width] = 'D'; *tail++ = cell + width; }
        if (cells[cell + 1] == ROAD)     { cells[cell + 1] = 'R';     *tail++ = cell + 1; }
        if (cells[cell - 1] == ROAD)     { cells[cell - 1] = 'L';     *tail++ = cell - 1; }
        if (cells[cell - width] == ROAD) { cells[cell - width] = 'U'; *tail++ = cell - width; }
    }
}

/* Writes the moves backwards from `end`, and returns where they begin. */
static char *trace(const char *cells, char *end, int32_t width, int32_t start, int32_t goal)
{
    while (goal != start) {
        char move = *--end = cells[goal];
        goal -= move == 'D' ? width : move == 'R' ? 1 : move == 'L' ? -1 : -width;
    }
    return end;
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
    if (!is_walled_in(cells, view.len, width, start, goal)) {
        PyErr_SetString(PyExc_ValueError, "flood() needs two roads inside a border of wall");
    } else if (!(queue = PyMem_New(int32_t, view.len))) {
        PyErr_NoMemory();
    } else {
        Py_BEGIN_ALLOW_THREADS
        spread(cells, queue, width, start, goal);
        Py_END_ALLOW_THREADS
        if (cells[goal] == ROAD) {
            moves = Py_NewRef(Py_None);
        } else {
            char *end = (char *)queue + view.len; /* the queue has done its work: reuse it */
            char *first = trace(cells, end, width, start, goal);
            moves = PyUnicode_FromStringAndSize(first, end - first);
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
