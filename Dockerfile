FROM python:3.11-slim

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir --no-deps --requirement requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home --uid 1000 pcu \
    && install --directory --owner pcu /data

USER 1000
WORKDIR /home/pcu
ENV PCU_DATA_DIR=/data
VOLUME /data
EXPOSE 8501
HEALTHCHECK --start-period=30s --timeout=10s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8501); c.request('GET', '/_stcore/health'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["pcu", "app", "--address", "0.0.0.0", "--no-browser"]
